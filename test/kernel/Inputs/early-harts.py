# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""usage: early-harts.py HARTS FIRMWARE MODEL [OPTION...]

Boots the model under its debugger. Holds the boot hart in OpenSBI each time it
has marked a hart START_PENDING but not yet said where to start, and lets that
hart reach the kernel first.
"""

import re
import socket
import subprocess
import sys

FIRMWARE_BASE = 0x80000000
KERNEL_ENTRY = 0x80200000
SOFTWARE_INTERRUPTS = 0x2000000
# The stores of next_arg1, next_addr and next_mode in sbi_hsm_hart_start, as
# Debian's OpenSBI 1.1 has them. The call that sets START_PENDING comes MARK
# bytes before them, and the hart to start is in s1.
STORES = bytes.fromhex("23385901 233c4901 23303903")
MARK = 26
S1 = 9


class Debugger:
    def __init__(self, connection):
        self.connection = connection

    def send(self, command):
        checksum = sum(command.encode()) % 256
        self.connection.sendall(f"${command}#{checksum:02x}".encode())

    def ask(self, command):
        self.send(command)
        text = ""
        while not (packet := re.search(r"\$(.*)#..", text)):
            data = self.connection.recv(4096)
            if not data:
                sys.exit("the model has gone")
            text += data.decode()
        self.connection.sendall(b"+")
        return packet[1]

    def tell(self, command):
        if self.ask(command) != "OK":
            sys.exit(f"the model refused '{command}'")

    def run_to(self, address, hart=None):
        """Runs one hart, or all of them. Returns the hart that got there."""
        self.tell(f"Z0,{address:x},4")
        stop = self.ask("vCont;c" if hart is None else f"vCont;c:{hart + 1:x}")
        self.tell(f"z0,{address:x},4")
        return int(re.search(r"thread:(\w+)", stop)[1], 16) - 1

    def register(self, number):
        registers = bytes.fromhex(self.ask("g"))
        return int.from_bytes(registers[8 * number :][:8], "little")


def overtake(debugger, stores):
    boot_hart = debugger.run_to(stores - MARK)
    debugger.run_to(stores, boot_hart)
    hart = debugger.register(S1)
    # The interrupt that ended the cold boot is usually still pending, and keeps
    # the hart polling. Make sure of it.
    debugger.tell(f"M{SOFTWARE_INTERRUPTS + 4 * hart:x},4:01000000")
    debugger.run_to(KERNEL_ENTRY, hart)


def main(harts, firmware, *model):
    with open(firmware, "rb") as file:
        code = file.read()
    if code.count(STORES) != 1:
        sys.exit("cannot find sbi_hsm_hart_start in this firmware")

    ours, theirs = socket.socketpair()
    options = ["-smp", harts, "-bios", firmware, "-S", "-gdb", "chardev:debugger"]
    options += ["-chardev", f"socket,id=debugger,fd={theirs.fileno()}"]
    process = subprocess.Popen([*model, *options], pass_fds=[theirs.fileno()])
    theirs.close()
    ours.settimeout(60)
    try:
        debugger = Debugger(ours)
        debugger.tell("Qqemu.PhyMemMode:1")
        for _ in range(int(harts) - 1):
            overtake(debugger, FIRMWARE_BASE + code.index(STORES))
        debugger.send("vCont;c")
        return process.wait(60)
    finally:
        process.kill()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
