package dev.wayfield.cli;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a command that has nothing to log, and so starts sooner with no logging set up. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@interface Offline {}
