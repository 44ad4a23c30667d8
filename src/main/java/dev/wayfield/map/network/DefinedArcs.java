package dev.wayfield.map.network;

import dev.wayfield.map.Adjacency;
import java.util.function.IntToLongFunction;

/**
 * All the arcs that the states of a graph can have, whether open or not, apart from those that
 * links bring.
 *
 * @param graph never changes
 * @param weights gives an arc's present weight, which is {@link Network#NO_WAY} if it is closed
 */
public record DefinedArcs(Adjacency graph, IntToLongFunction weights) {}
