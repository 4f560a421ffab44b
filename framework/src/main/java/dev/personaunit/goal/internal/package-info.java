/** The logic of the Maven goals, free of Maven's types. */
package dev.personaunit.goal.internal;
