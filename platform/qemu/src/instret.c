/*
 * LatticeBox: an exact instret under -icount
 *
 * QEMU's instret is its virtual clock, which also advances while the hart
 * sleeps, while other harts run, and for an instruction that traps instead of
 * retiring. Harts take turns under -icount, so each one's share is the growth
 * of the global instruction count during its own turns.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "lbox.h"
#include "pmu.h"
#include "sysemu/cpu-timers.h"

static int64_t retired_now(CPURISCVState *env)
{
    return env->lbox.retired + icount_get_raw() - env->lbox.icount_at_entry;
}

void lbox_exec_enter(CPUState *cs)
{
    if (icount_enabled()) {
        RISCV_CPU(cs)->env.lbox.icount_at_entry = icount_get_raw();
    }
}

void lbox_exec_exit(CPUState *cs)
{
    CPURISCVState *env = &RISCV_CPU(cs)->env;

    if (icount_enabled()) {
        env->lbox.retired = retired_now(env);
    }
}

/* For a trap raised without unwinding, which leaves its instruction counted. */
void lbox_insn_trapped(CPURISCVState *env)
{
    env->lbox.retired--;
}

/* The source of @counter, given the @ticks that QEMU would use. */
target_ulong lbox_counter_ticks(CPURISCVState *env, uint32_t counter,
                                target_ulong ticks)
{
    if (!icount_enabled() ||
        !riscv_pmu_ctr_monitor_instructions(env, counter)) {
        return ticks;
    }
    return current_cpu == env_cpu(env) ? retired_now(env) : env->lbox.retired;
}
