#include "base/wide.h"

// Each level decides one lane, from the highest down; choosing it puts its digit in front.
#define LANE_0(order) (order), ((order) << 4 | 0U)
#define LANE_1(order) LANE_0(order), LANE_0((order) << 4 | 1U)
#define LANE_2(order) LANE_1(order), LANE_1((order) << 4 | 2U)
#define LANE_3(order) LANE_2(order), LANE_2((order) << 4 | 3U)
#define LANE_4(order) LANE_3(order), LANE_3((order) << 4 | 4U)
#define LANE_5(order) LANE_4(order), LANE_4((order) << 4 | 5U)
#define LANE_6(order) LANE_5(order), LANE_5((order) << 4 | 6U)

const uint32_t gz_lane_orders[1 << GZ_LANES] = {LANE_6(0U), LANE_6(7U)};
