#ifndef SPRINGREEL_H
#define SPRINGREEL_H

typedef enum reel_status { REEL_OK, REEL_BAD_INPUT, REEL_BAD_USAGE, REEL_FAILED, REEL_CANCELLED } reel_status;
typedef enum reel_quality { REEL_QUALITY_NORMAL, REEL_QUALITY_DRAFT, REEL_QUALITY_BEST } reel_quality;
typedef enum reel_loop { REEL_LOOP_FOREVER, REEL_LOOP_ONCE, REEL_LOOP_SEAMLESS } reel_loop;

#endif
