#include "tour.h"
void tour_emulator(void) {}
