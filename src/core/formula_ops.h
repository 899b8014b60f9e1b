// The instructions that the formula parser writes and the evaluator runs.
#pragma once

#include "core/formula.h"

enum { REEL_FORMULA_STACK = 256 };

typedef enum reel_opcode {
    REEL_OP_END,
    REEL_OP_LOAD,
    REEL_OP_RANDOM,
    REEL_OP_IF,
    REEL_OP_CLAMP,
    REEL_OP_LERP,
    REEL_OP_NEGATE,
    REEL_OP_NOT,
    REEL_OP_CALL1,
    REEL_OP_CALL2,
    REEL_OP_ADD,
    REEL_OP_SUBTRACT,
    REEL_OP_MULTIPLY,
    REEL_OP_DIVIDE,
    REEL_OP_LESS,
    REEL_OP_AT_MOST,
    REEL_OP_GREATER,
    REEL_OP_AT_LEAST,
    REEL_OP_EQUAL,
    REEL_OP_UNEQUAL,
    REEL_OP_AND,
    REEL_OP_OR,
} reel_opcode;

typedef struct reel_op {
    reel_opcode code;
    int operands;
    union {
        reel_binding load;
        uint64_t place;
        double (*call1)(double);
        double (*call2)(double, double);
    };
} reel_op;
