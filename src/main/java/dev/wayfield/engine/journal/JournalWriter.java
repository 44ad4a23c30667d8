package dev.wayfield.engine.journal;

import dev.wayfield.events.internal.JournalEntry;

/** Appends to the journal. Entries for one partition reach its planner in the order written. */
@FunctionalInterface
public interface JournalWriter {
  void write(int partition, JournalEntry entry);
}
