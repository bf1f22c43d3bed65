username: "netops"
data:
  cluster: "sonic"
