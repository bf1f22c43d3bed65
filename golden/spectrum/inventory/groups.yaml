"backend":
  data:
    fabric: "backend"
"cumulus":
  data:
    network_os: "cumulus"
"leaf":
  data:
    role: "leaf"
"spine":
  data:
    role: "spine"
