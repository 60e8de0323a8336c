# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# Mbed TLS, by its own CMake project.

MBEDTLS = $(UPSTREAM)/mbedtls
MBEDCRYPTO = mbedtls/library/libmbedcrypto.a
mbedtls_HEADERS = $(MBEDTLS)/include
mbedtls_ARCHIVES = %/$(MBEDCRYPTO)
$(eval $(call PROFILE,mbedtls,seal))

libraries: boxed/mbedtls/own-tests

%/$(MBEDCRYPTO): $(COMPILER) $(MBEDTLS)/CMakeLists.txt
	$(call RUN_CMAKE,mbedtls,$(MBEDTLS),$*/mbedtls,$(if $(BOX),,-DENABLE_TESTING=OFF) \
	  -DCMAKE_BUILD_TYPE=Release -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF)
	MAKEFLAGS= $(MAKE) -s -C $*/mbedtls mbedcrypto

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
