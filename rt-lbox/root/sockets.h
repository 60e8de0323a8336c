/* SPDX-License-Identifier: MIT */
/* The socket calls that the kernel's check of labels is not enough for. */
#ifndef LBOX_RT_SOCKETS_H
#define LBOX_RT_SOCKETS_H

#include "rt-lbox/root/compartment.h"

system_call __lbox_socket, __lbox_bind, __lbox_listen, __lbox_connect,
    __lbox_sendto, __lbox_sendmsg, __lbox_recvmsg, __lbox_getsockopt,
    __lbox_setsockopt;

#endif
