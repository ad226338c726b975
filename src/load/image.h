// image.h: the evaluated library, saved at build time and read back piece by piece.
//
// Opening an image reads next to nothing. A binding is read when its name is first
// mentioned, a method when a call gets past its filter, and a body when it first runs.
#pragma once

#include "object/module.h"

// What C makes in every context is not saved, only referred to. Call this before the library is evaluated.
typedef struct ImageWriter ImageWriter;
ImageWriter *image_writer_new(Context *cx);
// Appends all that Core and the packages can reach, and frees the writer. False if something could not be saved.
bool image_write(ImageWriter *writer, Text *out);

void image_open(Context *cx, const char *bytes); // which are 8-byte aligned, and outlive the context
void image_load_all(Context *cx);
int image_records_read(const Context *cx);
void image_close(Context *cx);
