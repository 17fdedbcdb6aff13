#ifndef LAMBENT_COMMON_DISPATCH_RECORDS_H
#define LAMBENT_COMMON_DISPATCH_RECORDS_H

#include "render/rays/records.h"

BEGIN_SHARED

// Work that the device counts out for a pass that traces.
struct Dispatch {
    uvec3 groups;
    uvec3 threads;
    uint count;
};

END_SHARED

#ifndef __cplusplus
Dispatch dispatch_for(uint count) {
    const uint groups = (count + ray_group_size - 1) / ray_group_size;
    const uvec3 rows = uvec3(min(groups, 32768), (groups + 32767) / 32768, 1);
    return Dispatch(rows, rows * uvec3(ray_group_size, 1, 1), count);
}
#endif

#endif
