// Follows a body on a ground through its falls, and through its orders to sit and to rise.
#pragma once

#include "tools/run/scenario.h"
#include "training/rising/impacts.h"

#include <cjson/cJSON.h>

typedef struct {
    Skill skill;
    bool mirrored, failed;
    double from, to; // s; the second is infinite while it goes on
} ManoeuvreSpell;

// It lasts until the body is on its feet again, however many tries that takes.
typedef struct {
    double at, rose_at; // s; the second is infinite while it is down
    int first_spell;
    Impact *impacts; // [collider_count], until it has settled
} Fall;

typedef enum { ORDER_REACHED, ORDER_OUT_OF_RANGE, ORDER_MISSED, ORDER_INTERRUPTED } OrderStatus;
extern const char *const ORDER_STATUS_NAMES[];

typedef struct {
    Event event;
    int first_spell;
    double ended; // s; infinite while it is open
    OrderStatus status;
    Seat seat; // as it was found
} PostureOrder;

typedef struct {
    Scope *scope;
    const Agent *agent;
    const Recovery *recovery; // or NULL
    Impacts impacts;
    Fall *list;
    ManoeuvreSpell *spells;
    PostureOrder *orders;
    int count, spell_count, order_count;
    bool landing; // whether the last fall's impacts still count
} Falls;

Falls *falls_start(Scope *scope, const Agent *agent);
// For `sit`, or `rise: true`.
void falls_begin_order(Falls *falls, const Event *event);
void falls_add_step(Falls *falls);
// Ends the open order.
void falls_close(Falls *falls);

// Such as "fell at 3.20 s, and stood again at 19.80 s".
const char *fall_text(Scope *scope, const Falls *falls, const Fall *fall);
const char *order_text(Scope *scope, const PostureOrder *order);
cJSON *order_json(const PostureOrder *order);
// Adds `falls` to a summary.
void falls_describe(const Falls *falls, cJSON *summary, cJSON *approximations);
