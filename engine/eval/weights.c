#include "eval/network.h"

const Network TRAINED_NETWORK = {{
#include "eval/weights.inc"
}};
