/* SPDX-License-Identifier: MIT */
/*
 * Part of <lbox/mbedtls.h>. A context that lives in the
 * compartment has nothing in its fields on this side. They are renamed here, so
 * that a program which uses one does not compile.
 */
#ifndef LBOX_MBEDTLS_FIELDS_H
#define LBOX_MBEDTLS_FIELDS_H

#if defined(MBEDTLS_MD_H) || defined(MBEDTLS_CIPHER_H) ||                      \
    defined(MBEDTLS_AES_H) || defined(MBEDTLS_CHACHA20_H) ||                   \
    defined(MBEDTLS_POLY1305_H) || defined(MBEDTLS_ENTROPY_H) ||               \
    defined(MBEDTLS_BIGNUM_H)
#error "include <lbox/mbedtls.h> before Mbed TLS's own headers"
#endif

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <mbedtls/platform_util.h>
#include <mbedtls/sha256.h>
#include <mbedtls/sha512.h>
#include <mbedtls/threading.h>

#define md_ctx lbox_md_ctx
#define hmac_ctx lbox_hmac_ctx
#define add_padding lbox_add_padding
#define get_padding lbox_get_padding
#define unprocessed_data lbox_unprocessed_data
#define unprocessed_len lbox_unprocessed_len
#define iv lbox_iv
#define cipher_ctx lbox_cipher_ctx
#define cmac_ctx lbox_cmac_ctx
#include <mbedtls/cipher.h>
#include <mbedtls/md.h>
#undef md_ctx
#undef hmac_ctx
#undef add_padding
#undef get_padding
#undef unprocessed_data
#undef unprocessed_len
#undef iv
#undef cipher_ctx
#undef cmac_ctx

#define nr lbox_nr
#define rk lbox_rk
#define buf lbox_buf
#define crypt lbox_crypt
#define tweak lbox_tweak
#define HL lbox_HL
#define HH lbox_HH
#define len lbox_len
#define add_len lbox_add_len
#define base_ectr lbox_base_ectr
#define y lbox_y
#define mode lbox_mode
#define cipher_ctx lbox_cipher_ctx
#define state lbox_state
#define keystream8 lbox_keystream8
#define keystream_bytes_used lbox_keystream_bytes_used
#define r lbox_r
#define s lbox_s
#define acc lbox_acc
#define queue lbox_queue
#define queue_len lbox_queue_len
#define chacha20_ctx lbox_chacha20_ctx
#define poly1305_ctx lbox_poly1305_ctx
#define aad_len lbox_aad_len
#define ciphertext_len lbox_ciphertext_len
#include <mbedtls/aes.h>
#include <mbedtls/ccm.h>
#include <mbedtls/chacha20.h>
#include <mbedtls/chachapoly.h>
#include <mbedtls/gcm.h>
#include <mbedtls/poly1305.h>
#undef nr
#undef rk
#undef buf
#undef crypt
#undef tweak
#undef HL
#undef HH
#undef len
#undef add_len
#undef base_ectr
#undef y
#undef mode
#undef cipher_ctx
#undef state
#undef keystream8
#undef keystream_bytes_used
#undef r
#undef s
#undef acc
#undef queue
#undef queue_len
#undef chacha20_ctx
#undef poly1305_ctx
#undef aad_len
#undef ciphertext_len

#define accumulator_started lbox_accumulator_started
#define accumulator lbox_accumulator
#define source_count lbox_source_count
#define source lbox_source
#define counter lbox_counter
#define reseed_counter lbox_reseed_counter
#define prediction_resistance lbox_prediction_resistance
#define entropy_len lbox_entropy_len
#define reseed_interval lbox_reseed_interval
#define aes_ctx lbox_aes_ctx
#define f_entropy lbox_f_entropy
#define p_entropy lbox_p_entropy
#define md_ctx lbox_md_ctx
#define V lbox_V
#include <mbedtls/ctr_drbg.h>
#include <mbedtls/entropy.h>
#include <mbedtls/hmac_drbg.h>
#undef accumulator_started
#undef accumulator
#undef source_count
#undef source
#undef counter
#undef reseed_counter
#undef prediction_resistance
#undef entropy_len
#undef reseed_interval
#undef aes_ctx
#undef f_entropy
#undef p_entropy
#undef md_ctx
#undef V

#define s lbox_s
#define n lbox_n
#define p lbox_p
#define id lbox_id
#define P lbox_P
#define A lbox_A
#define B lbox_B
#define G lbox_G
#define N lbox_N
#define pbits lbox_pbits
#define nbits lbox_nbits
#define h lbox_h
#define modp lbox_modp
#define t_pre lbox_t_pre
#define t_post lbox_t_post
#define t_data lbox_t_data
#define T lbox_T
#define T_size lbox_T_size
#define grp lbox_grp
#define d lbox_d
#define Q lbox_Q
#define ver lbox_ver
#define E lbox_E
#define D lbox_D
#define DP lbox_DP
#define DQ lbox_DQ
#define QP lbox_QP
#define RN lbox_RN
#define RP lbox_RP
#define RQ lbox_RQ
#define Vi lbox_Vi
#define Vf lbox_Vf
#define padding lbox_padding
#define hash_id lbox_hash_id
#include <mbedtls/bignum.h>
#include <mbedtls/ecdsa.h>
#include <mbedtls/ecp.h>
#include <mbedtls/rsa.h>
#undef s
#undef n
#undef p
#undef id
#undef P
#undef A
#undef B
#undef G
#undef N
#undef pbits
#undef nbits
#undef h
#undef modp
#undef t_pre
#undef t_post
#undef t_data
#undef T
#undef T_size
#undef grp
#undef d
#undef Q
#undef ver
#undef E
#undef D
#undef DP
#undef DQ
#undef QP
#undef RN
#undef RP
#undef RQ
#undef Vi
#undef Vf
#undef padding
#undef hash_id

#endif
