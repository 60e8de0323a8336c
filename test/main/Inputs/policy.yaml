version: 1
compartments:
  app:
    system-calls: [pipe2]
