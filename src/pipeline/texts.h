// The files in texts/, which are built into the library.
#pragma once

extern const char *const reel_text_reference, *const reel_text_starter;
