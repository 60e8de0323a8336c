/*
 * LatticeBox: tying a translated block to the label of its page
 *
 * A block has its page's label compiled in, while QEMU finds blocks by virtual
 * and physical address alone. So each block records its labels, and:
 * - a search of the block table accepts it only if the mapping still has them;
 * - two blocks that differ only in their labels are distinct;
 * - a block is chained only to one with the same labels.
 * The per-hart jump cache needs no check, because a TLB flush empties it.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "lbox.h"

/* Raises a fetch fault if @addr cannot be executed. */
static uint32_t fetch_label(CPURISCVState *env, target_ulong addr)
{
    CPUTLBEntryFull *full;
    void *host;

    probe_access_full(env, addr, MMU_INST_FETCH, cpu_mmu_index(env, true),
                      false, &host, &full, 0);
    return full->lbox_label;
}

uint32_t lbox_code_labels(CPURISCVState *env, target_ulong pc, bool straddles)
{
    uint32_t first = fetch_label(env, pc);
    uint32_t last = straddles ? fetch_label(env, TARGET_PAGE_ALIGN(pc)) : first;

    return first << R_LBOX_CODE_FIRST_SHIFT | last << R_LBOX_CODE_LAST_SHIFT;
}

bool lbox_tb_is_current(CPURISCVState *env, const TranslationBlock *tb)
{
    return tb->lbox_labels ==
           lbox_code_labels(env, tb_pc(tb), tb_page_addr1(tb) != -1);
}
