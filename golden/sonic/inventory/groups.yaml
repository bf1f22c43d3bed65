"backend":
  data:
    fabric: "backend"
"leaf":
  data:
    role: "leaf"
"sonic":
  data:
    network_os: "sonic"
"spine":
  data:
    role: "spine"
