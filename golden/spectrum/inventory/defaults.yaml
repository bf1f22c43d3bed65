data:
  cluster: "spectrum"
