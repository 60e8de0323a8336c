/*
 * LatticeBox: saving and restoring P, F and C
 *
 * A trap into supervisor mode saves the state and clears it. A trap into
 * machine mode leaves it alone, and so does machine mode's code, which is
 * translated without the label rules. Firmware forwards a trap by writing
 * scause and returning to the supervisor's handler, so that mret saves the
 * state as the trap would have.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "lbox.h"

static uint32_t *saved_state(CPURISCVState *env, target_ulong priv)
{
    return priv == PRV_U ? &env->lbox.lp_u : &env->lbox.lp_s;
}

static void save_and_clear(CPURISCVState *env, target_ulong from_priv)
{
    LBoxState *s = &env->lbox;

    *saved_state(env, from_priv) = s->p << LBOX_STATE_P_SHIFT |
                                   s->f << LBOX_STATE_F_SHIFT |
                                   s->c << LBOX_STATE_C_SHIFT;
    s->p = s->f = LBOX_LABEL_TOP;
    s->c = 0;
}

void lbox_trap_to_supervisor(CPURISCVState *env)
{
    save_and_clear(env, env->priv);
}

void lbox_trap_to_machine(CPURISCVState *env)
{
    /* A trap that firmware itself takes is part of the same visit. */
    if (env->priv != PRV_M) {
        env->lbox.forwarding = false;
    }
}

void lbox_sret(CPURISCVState *env, target_ulong new_priv)
{
    LBoxState *s = &env->lbox;
    uint32_t saved = *saved_state(env, new_priv);

    s->p = LBOX_STATE_P(saved);
    s->f = LBOX_STATE_F(saved);
    s->c = extract32(saved, LBOX_STATE_C_SHIFT, 1);
}

void lbox_mret(CPURISCVState *env, target_ulong new_priv)
{
    /* SPP names the CSR that the handler's sret will restore from. */
    if (env->lbox.forwarding && new_priv == PRV_S) {
        save_and_clear(env, get_field(env->mstatus, MSTATUS_SPP));
    }
}

void lbox_scause_written(CPURISCVState *env)
{
    if (env->priv == PRV_M) {
        env->lbox.forwarding = true;
    }
}
