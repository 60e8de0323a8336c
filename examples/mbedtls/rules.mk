# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Mbed TLS, by its own CMake project.

MBEDTLS = $(UPSTREAM)/mbedtls
INCLUDES += $(MBEDTLS)/include
MBEDCRYPTO = mbedtls/library/libmbedcrypto.a

%/$(MBEDCRYPTO): $(COMPILER) $(MBEDTLS)/CMakeLists.txt
	rm -rf $*/mbedtls
	CFLAGS= LDFLAGS= MAKEFLAGS= cmake -S $(MBEDTLS) -B $*/mbedtls -G 'Unix Makefiles' \
	  --toolchain $(LBOX)/share/cmake/lbox-toolchain.cmake --log-level=WARNING \
	  $(if $(BOX),-DLBOX_COMPARTMENT=mbedtls,-DENABLE_TESTING=OFF) \
	  -DCMAKE_BUILD_TYPE=Release -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF >/dev/null
	MAKEFLAGS= $(MAKE) -s -C $*/mbedtls mbedcrypto

WITH_MBEDTLS = -I$(MBEDTLS)/include $(@D)/$(MBEDCRYPTO)
MBEDTLS_FILES = $(TOOLCHAIN) $(call PROFILE_FILES,mbedtls) \
  $(wildcard $(LBOX)/sysroot/include/lbox/mbedtls/*.h)
# The tests share one compilation of the glue.
MBEDTLS_GLUE = $(patsubst $(PROFILES)/mbedtls/%.c,boxed/mbedtls-glue/%.o, \
  $(wildcard $(PROFILES)/mbedtls/*.c))

libraries: $(MBEDTLS_GLUE) boxed/mbedtls/own-tests \
  $(foreach side,boxed plain,$(side)/seal $(side)/bench-mbedtls)

boxed/mbedtls-glue/%.o: $(PROFILES)/mbedtls/%.c $(MBEDTLS_FILES)
	$(LINK) -c -I$(MBEDTLS)/include

boxed/seal.c: $(EXAMPLES)mbedtls/seal.c $(MANUAL)/mbedtls.md
	$(call CHANGE,mbedtls)

boxed/seal: boxed/seal.c boxed/$(MBEDCRYPTO) $(MBEDTLS_FILES) $(HEADERS)
	$(LINK) -I$(EXAMPLES)mbedtls $(call PROFILE,mbedtls) $(WITH_MBEDTLS)

plain/seal: $(EXAMPLES)mbedtls/seal.c plain/$(MBEDCRYPTO) $(TOOLCHAIN) $(HEADERS)
	$(LINK) $(WITH_MBEDTLS)

%/bench-mbedtls: $(EXAMPLES)../bench/mbedtls.c %/$(MBEDCRYPTO) $(MBEDTLS_GLUE) $(HEADERS)
	$(LINK) $(if $(BOX),$(MBEDTLS_GLUE)) $(WITH_MBEDTLS)

# The library's own tests, each wholly in the compartment. CMake does not know
# that a new runtime calls for a new link.
MBEDTLS_SUITES = aes.cbc aes.cfb aes.ecb aes.ofb aes.rest aes.xts base64 ccm \
  chacha20 chachapoly cipher.aes cipher.ccm cipher.chacha20 cipher.chachapoly \
  cipher.gcm cipher.padding ctr_drbg ecdsa entropy error gcm.aes128_de gcm.aes256_en \
  gcm.misc hkdf hmac_drbg.misc hmac_drbg.pr md mdx pk pkcs1_v15 pkcs5 pkparse pkwrite \
  poly1305 random shax
boxed/mbedtls/own-tests: boxed/$(MBEDCRYPTO) $(TOOLCHAIN) $(EXAMPLES)mbedtls/rules.mk
	rm -f $(MBEDTLS_SUITES:%=$(@D)/tests/test_suite_%) $(@D)/programs/test/selftest
	MAKEFLAGS= PYTHONDONTWRITEBYTECODE=1 $(MAKE) -s -C $(@D) selftest \
	  $(MBEDTLS_SUITES:%=test_suite_%) >/dev/null
	printf '%s\n' $(MBEDTLS_SUITES) >$@
