package dev.wayfield.engine.queries;

import dev.wayfield.engine.hierarchy.HierarchyCache;
import dev.wayfield.engine.router.Router;
import dev.wayfield.engine.tables.TableCache;
import dev.wayfield.routing.matrix.OneToMany;
import dev.wayfield.routing.path.WorkMeter;
import org.jspecify.annotations.Nullable;

/**
 * What a planner lends to its matrices. Its tables and hierarchies do not fit a frozen map, which
 * gets none.
 */
record MatrixTools(
    @Nullable TableCache tables,
    @Nullable HierarchyCache hierarchies,
    OneToMany oneToMany,
    Router router,
    WorkMeter meter) {}
