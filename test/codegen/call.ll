; The call site and its return pad, at every optimisation level.
; RUN: %llc -O0 %s -o - | %instructions | FileCheck %s
; RUN: %llc -O2 %s -o - | %instructions | FileCheck %s

declare dso_local i64 @down(i64) "lbox-callee"="img"
declare dso_local i64 @recovering(i64) "lbox-callee"="img" "lbox-recovers"
declare dso_local i64 @up(i64) "lbox-callee"="root"
declare dso_local i64 @plain(i64)
declare void @use(ptr, ptr)

; A compartment is trusted with no register.
; CHECK-LABEL: call_down:
; CHECK-COUNT-12: sd s{{[0-9]+}},
; CHECK-COUNT-12: fsd fs{{[0-9]+}},
; CHECK:      fscsr t0, zero
; CHECK-NEXT: sd t0, 0(sp)
; CHECK-NEXT: lui t0, %hi(__lbox_slots)
; CHECK-NEXT: add t0, t0, gp
; CHECK-NEXT: sd sp, 8(t0)
; CHECK-NEXT: lui t1, %hi([[SITE:.Llbox_site[0-9]+]])
; CHECK-NEXT: addi t1, t1, %lo(__lbox_token.img)
; CHECK-NEXT: fence rw, w
; CHECK-NEXT: sd t1, 0(t0)
; CHECK-NEXT: li sp, 0
; CHECK-NEXT: li tp, 0
; CHECK-NEXT: call down
; CHECK-NEXT: __lbox_pad.{{[0-9]+}}:
; CHECK-NEXT: lp_land t0, 0
; CHECK-NEXT: lui t1, %hi([[SITE]])
; CHECK-NEXT: or t1, t1, t0
; CHECK-NEXT: srli gp, gp, 6
; CHECK-NEXT: slli gp, gp, 51
; CHECK-NEXT: srli gp, gp, 45
; CHECK-NEXT: lui tp, %hi(__lbox_slots)
; CHECK-NEXT: add tp, tp, gp
; CHECK-NEXT: lr.d.aq ra, (tp)
; CHECK-NEXT: beq ra, t1,
; CHECK-NEXT: call t2, __lbox_vouch
; CHECK-NEXT: csrwi cycle, 3
; CHECK-NEXT: j
; CHECK-NEXT: sc.d ra, zero, (tp)
; CHECK-NEXT: bnez ra,
; CHECK-NEXT: ld sp, 8(tp)
; CHECK-NEXT: ld tp, 16(tp)
; CHECK-NEXT: ld t0, 0(sp)
; CHECK-NEXT: fscsr t0
; CHECK-COUNT-12: ld s{{[0-9]+}},
; CHECK-COUNT-12: fld fs{{[0-9]+}},
define i64 @call_down(i64 %x) nounwind {
  %r = notail call i64 @down(i64 %x)
  ret i64 %r
}

; The root is trusted: nothing is saved or cleared. Each site has its own number.
; CHECK-LABEL: call_up:
; CHECK-NOT:  {{fsd|fscsr|li |fmv}}
; CHECK-NOT:  [[SITE]]
; CHECK:      call up
; CHECK-NEXT: __lbox_pad.{{[0-9]+}}:
; CHECK-NEXT: lp_land t0, 0
; CHECK-NOT:  fscsr
define i64 @call_up(i64 %x) nounwind {
  %r = notail call i64 @up(i64 %x)
  ret i64 %r
}

; CHECK-LABEL: call_recovering:
; CHECK:      lui t0, %hi([[RESUME:.Ltmp[0-9]+]])
; CHECK-NEXT: addi t0, t0, %lo([[RESUME]])
; CHECK-NEXT: sd t0, 24(sp)
define i64 @call_recovering(i64 %x) nounwind {
  %r = notail call i64 @recovering(i64 %x)
  ret i64 %r
}

; The frame and base pointers are reserved, so no register mask protects them.
; CHECK-LABEL: with_both_pointers:
; CHECK:      call use
; CHECK:      sd s0, 8(sp)
; CHECK-NEXT: sd s1, 16(sp)
; CHECK-NEXT: li s0, 0
; CHECK-NEXT: li s1, 0
; CHECK:      call down
; CHECK:      fscsr t0
; CHECK-NEXT: ld s1, 16(sp)
; CHECK-NEXT: ld s0, 8(sp)
define i64 @with_both_pointers(i64 %n) nounwind {
  %aligned = alloca i8, align 128
  %sized = alloca i8, i64 %n
  call void @use(ptr %aligned, ptr %sized)
  %r = notail call i64 @down(i64 %n)
  ret i64 %r
}

; CHECK-LABEL: call_plain:
; CHECK-NOT: {{lp_land|__lbox|fscsr|fmv}}
; CHECK: ret
define i64 @call_plain(i64 %x) nounwind {
  %r = notail call i64 @plain(i64 %x)
  ret i64 %r
}
