package dev.wayfield.routing.search;

/**
 * One run of a search algorithm. It is made for one query, and is run once, before any other search
 * uses its {@link SearchMemory}.
 */
@FunctionalInterface
public interface RoutingAlgorithm {
  SearchResult find();
}
