// embed.S: defines `const char NAME[]` as the bytes of FILE and a NUL. The Makefile gives both.
    .section .rodata
    .globl NAME
    .hidden NAME
    .balign 16
NAME:
    .incbin FILE
    .byte 0
    .section .note.GNU-stack, "", %progbits
