/** Parsers for the kinds of text that map files are made of: lines, tables, JSON, YAML and XML. */
@NullMarked
package dev.wayfield.formats.text;

import org.jspecify.annotations.NullMarked;
