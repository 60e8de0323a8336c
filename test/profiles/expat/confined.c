// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A compromised expat, whose XML_Parse goes for the application's memory. The
// plain build is the control. With LBOX_RECOVER the application goes on.
//
// RUN: %{fresh} && llvm-objcopy -W XML_Parse %{unboxed} plain.a
// RUN: llvm-objcopy -W XML_Parse %{library} boxed.a
// RUN: %{cc} %s %S/Inputs/thief.c plain.a -o plain
// RUN: %{cc} -flattice-box=expat -c %S/Inputs/thief.c
// RUN: %{cc} %s %{glue} thief.o boxed.a -o boxed
// RUN: %{cc} %s %{glue-source} thief.o boxed.a -o recover -DLBOX_RECOVER
//
// RUN: lbox-run ./plain 2>&1 | FileCheck %s --check-prefix=PLAIN
// PLAIN: user data is forged
// PLAIN: stole hunter2
//
// RUN: not lbox-run ./boxed 2>&1 | FileCheck %s --implicit-check-not=hunter2
// CHECK: user data is intact
// CHECK: label fault in compartment 'expat'
// CHECK: address secret+0x0
//
// RUN: lbox-run ./recover 2>&1 | FileCheck %s --check-prefix=RECOVER \
// RUN:   --implicit-check-not=hunter2
// RECOVER: user data is intact
// RECOVER-NEXT: status 0: expat's compartment has failed
// RECOVER-NEXT: reset 0; the old parser gives 0, and a new one 1
#include <lbox/expat.h>
#include <stdio.h>

char secret[] = "hunter2";

int main(void) {
  setvbuf(stdout, NULL, _IONBF, 0);
  XML_Parser parser = XML_ParserCreate(NULL);
  XML_SetUserData(parser, secret);
  XML_Parse(parser, "", 0, 0);
  printf("user data is %s\n",
         XML_GetUserData(parser) == secret ? "intact" : "forged");

  const char *address = secret;
  int status = XML_Parse(parser, (char *)&address, sizeof address, 0);
  printf("status %d: %s\n", status, XML_ErrorString(XML_GetErrorCode(parser)));

  int reset = lbox_reset(lbox_find("expat"));
  XML_Parser fresh = XML_ParserCreate(NULL);
  status = XML_Parse(parser, "", 0, 0);
  XML_ParserFree(parser);
  printf("reset %d; the old parser gives %d, and a new one %d\n", reset, status,
         XML_Parse(fresh, "", 0, 0));
}
