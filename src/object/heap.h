// heap.h: what the files that manage memory share.
#pragma once

#include "object/context.h"

enum { FIRST_COLLECTION = 100000, FIRST_COLLECTION_BYTES = 128 << 20 }; // tracked objects, and bytes allocated

typedef void (*ValueVisitor)(Context *cx, Value *place, void *state);

void object_visit(Context *cx, Object *object, ValueVisitor visit, void *state); // each Value that it holds
void object_await_finalizers(Context *cx, Object *object);                       // revives it until they have run
