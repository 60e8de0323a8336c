version: 1
compartments:
  box:
    folders:
      - {path: /dev/shm/rw, access: read-write}
      - {path: /dev/shm/rw/above/ro, access: read-only}
      - {path: /dev/shm/ro, access: read-only}
      - {path: /dev/shm/ro/rw, access: read-write}
