// The grids that every data-driven test runs on.
#pragma once

#include "core/map/map.h"

#include <QTest>

namespace lozenge::test {

struct NamedSpec {
    const char *name;
    GridSpec spec;
};

/// Every kind, both axes and both parities, with odd and squashed sizes.
std::vector<NamedSpec> testSpecs();
/// For a _data() function: a row for each test spec, in the column `spec`. Fetch it with QFETCH(GridSpec, spec).
void addSpecRows();

/// A map with the empty tile layers "ground" (id 1) and "top" (id 2), the object layer "things" (id 3), and
/// 16 tiles at first gid 1. Each is the cell's outline, filled with testColor(gid).
Map makeTestMap(const GridSpec &spec, int width = 12, int height = 12);
QRgb testColor(Gid gid);

/// By brute force: whether the point is inside the convex polygon or within `slack` pixels of it.
bool insideConvex(std::span<const WorldPoint> polygon, WorldPoint point, double slack = 0);

} // namespace lozenge::test

Q_DECLARE_METATYPE(lozenge::GridSpec)

namespace lozenge {

/// How QCOMPARE shows these.
char *toString(Cell cell);
char *toString(Axial cell);

} // namespace lozenge
