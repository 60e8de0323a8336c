version: 1
compartments:
  parser:
    system-calls: [getpid, geteuid]
    folders:
      - {path: data, access: read-write}
      - {path: /usr/share/my zones, access: read-only}
    descriptors: [stdin, stdout, 5]
    sockets:
      - {connect: tcp, address: 10.0.0.0/8, port: 8000-8099}
      - {listen: udp, address: "::1", port: 53}
      - {connect: unix, path: run/db.sock}
    environment: [TZ, HOME]
    limits: {heap: 64 MiB, stack: 1 MiB, descriptors: 64}
  store:
    limits:
      heap: 4096
