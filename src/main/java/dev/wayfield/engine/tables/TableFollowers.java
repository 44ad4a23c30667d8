package dev.wayfield.engine.tables;

/** The agents that are on their way to each goal. The more a table has, the longer it is kept. */
public interface TableFollowers {
  int count(TableKey key);

  /** The goal's table was dropped. */
  void onEvicted(TableKey key);
}
