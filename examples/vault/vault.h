// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// All that the application can ask of the vault: ECDSA on P-256, with SHA-256.
//
// A failure is a negated errno. No call waits, since a signal handler would
// wait for ever for the call that it has interrupted. It gives -EBUSY instead,
// and has then changed nothing.
#ifndef VAULT_H
#define VAULT_H

#include <lbox.h>

enum {
  VAULT_KEYS = 16,
  VAULT_SESSIONS = 64, // Multi-part signatures that are open at one time.
  VAULT_LAST_SESSION = (1 << 30) - 1,
  VAULT_PUBLIC_SIZE = 192,
  VAULT_SIGNATURE_SIZE = 72,
};

#define VAULT_ENTRY LBOX_ENTRY("vault") LBOX_CALLERS("app")
#define VAULT_KEY LBOX_RANGE(0, VAULT_KEYS - 1)
#define VAULT_SESSION LBOX_RANGE(VAULT_SESSIONS, VAULT_LAST_SESSION)
#define VAULT_SIGNATURE LBOX_OUT(VAULT_SIGNATURE_SIZE) LBOX_FILLED(return)

// Makes the key, unless it exists. Gives the public key in PEM, and its length.
VAULT_ENTRY int vault_generate(int key VAULT_KEY,
                               char *pem LBOX_OUT(VAULT_PUBLIC_SIZE)
                                   LBOX_FILLED(return));

// Gives a signature in DER, and its length.
VAULT_ENTRY int vault_sign(int key VAULT_KEY, const void *data LBOX_IN(size),
                           size_t size, void *signature VAULT_SIGNATURE);

// The same in parts. vault_begin returns a session, and vault_finish ends it.
// With a null signature, that signs nothing and returns 0.
VAULT_ENTRY int vault_begin(int key VAULT_KEY);
VAULT_ENTRY int vault_update(int session VAULT_SESSION,
                             const void *data LBOX_IN(size), size_t size);
VAULT_ENTRY int vault_finish(int session VAULT_SESSION,
                             void *signature VAULT_SIGNATURE);

#endif
