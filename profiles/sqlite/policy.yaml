# SPDX-License-Identifier: MIT
# What SQLite needs whatever it opens. Grant its folder in a policy of your own.
version: 1
compartments:
  sqlite:
    system-calls: [getpid, geteuid]
    environment: [SQLITE_TMPDIR, TZ]
    folders:
      - {path: /dev/urandom, access: read-only}
      # For the modifier 'localtime'.
      - {path: /etc/localtime, access: read-only}
      - {path: /usr/share/zoneinfo, access: read-only}
