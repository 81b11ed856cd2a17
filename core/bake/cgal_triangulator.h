#pragma once

#include <waywright/repair/triangulator.h>

/// The steps of a Triangulator, by CGAL.
namespace waywright::detail::cgal {

Outline overlay(const NodedGround& ground);
void triangulate(const Box& frame, const Outline& outline, bool withFeet, TriMesh& mesh);

} // namespace waywright::detail::cgal
