#ifndef TOUR_H
#define TOUR_H

#include "lux.h"

void check(bool holds, const char *claim, const char *file, int line);

#define CHECK(claim) check(claim, #claim, __FILE__, __LINE__)
#define OK(call) CHECK((call) == LUX_STATUS_OK)

void tour_audio(void);
void tour_trace(void);
void tour_config(void);
void tour_emulator(void);

#endif
