// kiln-tour PACK prints all that kiln.h gives of each file in a pack for OpenGL, and checks on the
// way that wrong calls are refused. Two processors must print the same text, to the last bit.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kiln/kiln.h"

#define TARGET KILN_TARGET_OPENGL

// Ends the program unless the call returns this status.
#define GIVES(expected, call) require_status((call), (expected), #call)
#define OK(call) GIVES(KILN_OK, call)
#define REFUSED(call) GIVES(KILN_BAD_ARGUMENT, call)
void require_status(kiln_status status, kiln_status expected, const char* call);
void require(int holds, const char* what);

// Starts a line with the current file's path and a word, such as "node". The others add to it.
void say(const char* word);
void say_text(const char* text);
void say_number(double number);
void say_floats(const float* floats, size_t count);
// It prints a hash of them.
void say_bytes(const void* bytes, size_t size);

// A block of just this size, so that a sanitizer sees a write past its end. It is null for no
// items.
void* array_of(size_t count, size_t size);
kiln_file read_packed(const char* path);

void tour_mesh(kiln_file* file);
void tour_effect(kiln_file* file);
void tour_shader(kiln_file* file);
void tour_texture(kiln_file* file);
void tour_material(kiln_file* file);
void tour_model(kiln_file* file);
void tour_font(kiln_file* file);
void tour_atlas(kiln_file* file);
void tour_sound(kiln_file* file);
