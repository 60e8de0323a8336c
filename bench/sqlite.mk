# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Instructions that SQLite's profile adds. From the repository's top folder:
#   make -s -C build/examples -f $PWD/bench/sqlite.mk

BENCH := $(dir $(abspath $(lastword $(MAKEFILE_LIST))))
include $(BENCH)../examples/Makefile

SIZE = 25
.DEFAULT_GOAL = sqlite-costs
.PHONY: sqlite-costs

sqlite-costs: plain/sqlite-counts boxed/sqlite-counts
	paste $^ | awk -F '\t' '{ printf "| %s | %.0f | %+.1f%% |\n", $$1, $$2, 100 * ($$4 / $$2 - 1) }'

%/sqlite-counts: %/count-sqlite %/count-speedtest1
	$(LBOX)/bin/lbox-run --count $(@D)/count-speedtest1 --size $(SIZE) --memdb | tail -n 1 >$@
	$(LBOX)/bin/lbox-run --count $< >>$@

%/count-sqlite: $(BENCH)sqlite.c %/sqlite/libsqlite3.a $(SQLITE_PARTS)
	$(LINK) $(WITH_SQLITE)

%/count-speedtest1: $(BENCH)sqlite.c %/speedtest1.o
	$(LINK) -DWHOLE_PROGRAM $(@D)/speedtest1.o $(WITH_SQLITE)
