# SPDX-License-Identifier: GPL-2.0-only

obj-y += fault.o memory.o prctl.o probe.o signal.o syscall.o thread.o
