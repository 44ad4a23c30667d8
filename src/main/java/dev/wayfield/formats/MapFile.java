package dev.wayfield.formats;

import dev.wayfield.events.MapDefinition;
import java.util.List;

/**
 * What a file was understood to hold.
 *
 * @param notes what was ignored or assumed, one line each
 */
public record MapFile(MapDefinition definition, Format format, List<String> notes) {}
