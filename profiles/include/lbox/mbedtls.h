/* SPDX-License-Identifier: MIT */
/*
 * Mbed TLS's cryptography in the compartment "mbedtls". Include this before, or
 * instead of, the library's own headers. See docs/profiles/mbedtls.md.
 */
#ifndef LBOX_MBEDTLS_H
#define LBOX_MBEDTLS_H

#include <lbox/profile.h>

#ifdef __LATTICE_BOX__
#include <lbox/mbedtls/fields.h>
#endif

#include <mbedtls/aes.h>
#include <mbedtls/base64.h>
#include <mbedtls/ccm.h>
#include <mbedtls/chachapoly.h>
#include <mbedtls/cipher.h>
#include <mbedtls/ctr_drbg.h>
#include <mbedtls/ecdsa.h>
#include <mbedtls/entropy.h>
#include <mbedtls/error.h>
#include <mbedtls/gcm.h>
#include <mbedtls/hkdf.h>
#include <mbedtls/hmac_drbg.h>
#include <mbedtls/md.h>
#include <mbedtls/md5.h>
#include <mbedtls/pk.h>
#include <mbedtls/pkcs5.h>
#include <mbedtls/ripemd160.h>
#include <mbedtls/rsa.h>
#include <mbedtls/sha1.h>
#include <mbedtls/sha256.h>
#include <mbedtls/sha512.h>
#include <mbedtls/version.h>

#ifdef __cplusplus
extern "C" {
#endif

/* This one has no extern "C" of its own. */
#include <mbedtls/constant_time.h>

/*
 * For an elliptic-curve key: the address of its member grp, d or Q, to pass to
 * the library; and its grp.id.
 */
#ifdef __LATTICE_BOX__
#define LBOX_MBEDTLS_PART(key, member) (&lbox_mbedtls_parts(key)->lbox_##member)
#define LBOX_MBEDTLS_CURVE(key) lbox_mbedtls_curve(key)
#include <lbox/mbedtls/bounds.h>
#include <lbox/mbedtls/entries.h>
#else
#define LBOX_MBEDTLS_PART(key, member) (&(key)->member)
#define LBOX_MBEDTLS_CURVE(key) ((key)->grp.id)
#endif

#ifdef __cplusplus
}
#endif

#endif
