# SPDX-License-Identifier: MIT
# Mbed TLS needs only memory, the clock and random bytes, which every
# compartment has. The root reads and writes its files for it.
version: 1
compartments:
  mbedtls: {}
