# SPDX-License-Identifier: MIT
# Scripts may print. They get no input, processes or other files.
version: 1
compartments:
  lua:
    descriptors: [stdout]
    # For os.date and os.time.
    environment: [TZ]
    folders:
      - {path: /etc/localtime, access: read-only}
      - {path: /usr/share/zoneinfo, access: read-only}
