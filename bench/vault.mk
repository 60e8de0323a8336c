# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Instructions that the key vault's isolation adds. From the repository's top folder:
#   make -s -C build/examples -f $PWD/bench/vault.mk

BENCH := $(dir $(abspath $(lastword $(MAKEFILE_LIST))))
include $(BENCH)../examples/Makefile

.DEFAULT_GOAL = vault-costs
.PHONY: vault-costs

# All four use the key that the first one makes.
vault-costs: $(foreach side,plain boxed,$(side)/bench-vault $(side)/bench-vault-threads)
	for program in $^; do $(LBOX)/bin/lbox-run --count $$program >$$program.out || exit; done
	rm keys/0.pem && rmdir keys
	for name in bench-vault bench-vault-threads; do echo $$name && \
	  paste plain/$$name.out boxed/$$name.out | awk -F '\t' \
	    '{ printf "  %-16s %9d %+7d %+7.2f%%\n", $$1, $$2, $$4 - $$2, 100 * ($$4 / $$2 - 1) }'; \
	done
