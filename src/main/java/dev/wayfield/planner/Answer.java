package dev.wayfield.planner;

import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import org.jspecify.annotations.Nullable;

/** What one look at a request sends: either event, or both. Each fits in a Kafka record. */
public record Answer(String agent, @Nullable NextStep nextStep, @Nullable FullPath fullPath) {}
