/*
 * LatticeBox: labels in page tables, and the check on loads and stores
 *
 * The check is made when a soft-TLB entry is filled, and costs nothing on a
 * hit. That is sound because an entry is only ever used under the labels that
 * it was filled under: user and supervisor mode keep one TLB for each acting
 * label (tlb-views.c.inc), and machine mode caches no MPRV access.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "lbox.h"

#define PTE_HIGH_BITS (LBOX_LABEL_BITS - LBOX_PTE_LOW_BITS)
#define PTE_LABEL_MASK                                                         \
    (MAKE_64BIT_MASK(LBOX_PTE_LOW_SHIFT, LBOX_PTE_LOW_BITS) |                  \
     MAKE_64BIT_MASK(LBOX_PTE_HIGH_SHIFT, PTE_HIGH_BITS))

QEMU_BUILD_BUG_ON(LBOX_PAGE_SIZE != TARGET_PAGE_SIZE);
QEMU_BUILD_BUG_ON(LBOX_LABEL_BITS >
                  sizeof_field(CPUTLBEntryFull, lbox_label) * BITS_PER_BYTE);

target_ulong lbox_pte_label_bits(CPURISCVState *env, target_ulong pte)
{
    bool leaf = pte & (PTE_R | PTE_W | PTE_X);

    return leaf && lbox_enabled(env) ? pte & PTE_LABEL_MASK : 0;
}

static uint32_t decode_label(target_ulong bits)
{
    uint32_t low = extract64(bits, LBOX_PTE_LOW_SHIFT, LBOX_PTE_LOW_BITS);
    uint32_t high = extract64(bits, LBOX_PTE_HIGH_SHIFT, PTE_HIGH_BITS);

    return high << LBOX_PTE_LOW_BITS | low;
}

/* The label that acts when @mode accesses a user page. */
static uint32_t user_actor(const LBoxState *s, int mode)
{
    return LBOX_MEET(mode == PRV_U ? s->p : LBOX_STATE_P(s->lp_u), s->lp_t);
}

bool lbox_walk_allows(CPURISCVState *env, int mode, bool user_page,
                      target_ulong label_bits, MMUAccessType access_type)
{
    LBoxState *s = &env->lbox;
    uint32_t actor = user_page ? user_actor(s, mode) : s->p;

    s->walk_label = decode_label(label_bits);
    s->walk_dominated = LBOX_DOMINATES(actor, s->walk_label);
    return s->walk_dominated || access_type == MMU_INST_FETCH;
}

void lbox_tlb_set_page(CPURISCVState *env, target_ulong vaddr, hwaddr paddr,
                       int prot, MMUAccessType access_type, int mmu_idx,
                       target_ulong size)
{
    CPUTLBEntryFull full = {
        .phys_addr = paddr,
        .attrs = MEMTXATTRS_UNSPECIFIED,
        .prot = prot,
        .lg_page_size = ctz64(size),
        .lbox_label = LBOX_LABEL_TOP,
    };

    if (!lbox_enabled(env)) {
        /* A stock core's entry. */
    } else if (mmu_idx != PRV_M) {
        full.lbox_label = env->lbox.walk_label;
        if (!env->lbox.walk_dominated) {
            full.prot &= PAGE_EXEC;
        }
    } else if (env->mstatus & MSTATUS_MPRV) {
        /*
         * Fetches are physical and data accesses are translated, yet they
         * share a TLB, which QEMU flushed when MPRV was set. Keep a fetch's
         * entry from serving data, and let a data entry serve one access: an
         * entry smaller than a page is filled again each time.
         */
        if (access_type == MMU_INST_FETCH) {
            full.prot &= PAGE_EXEC;
        } else {
            full.prot &= ~PAGE_EXEC;
            full.lg_page_size = 0;
        }
    }
    tlb_set_page_full(env_cpu(env), mmu_idx, vaddr, &full);
}

void lbox_select_view(CPURISCVState *env)
{
    const LBoxState *s = &env->lbox;

    if (env->priv == PRV_U) {
        lbox_tlb_switch(env, PRV_U, user_actor(s, PRV_U), LBOX_LABEL_TOP);
    } else if (env->priv == PRV_S) {
        lbox_tlb_switch(env, PRV_S, user_actor(s, PRV_S), s->p);
    }
}
