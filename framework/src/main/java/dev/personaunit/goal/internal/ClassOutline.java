package dev.personaunit.goal.internal;

import dev.personaunit.suite.internal.Benchmarks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** What a class file says of its tests. */
final class ClassOutline extends ClassVisitor {
    private static final Set<String> MARKS = Benchmarks.testAnnotations().stream()
            .map(name -> "Ldev/personaunit/junit/" + name + ";")
            .collect(Collectors.toSet());
    private static final String FILE_MARK = "Ldev/personaunit/junit/SuiteFile;";

    final List<String> parents = new ArrayList<>();
    final Set<String> methods = new HashSet<>();
    final Set<String> tests = new HashSet<>();

    /** The simple name of each of its member classes that is not static. */
    final Map<String, String> innerClasses = new HashMap<>();

    boolean runnable;
    boolean isInner;

    @Nullable
    String suiteFile;

    private String self = "";

    ClassOutline() {
        super(Opcodes.ASM9);
    }

    @Override
    public void visit(
            int version, int access, String name, String signature, @Nullable String parent, String[] interfaces) {
        self = name;
        runnable = (access & Opcodes.ACC_ABSTRACT) == 0;
        Stream.concat(Stream.ofNullable(parent), Stream.of(interfaces))
                .filter(type -> !type.startsWith("java/"))
                .forEach(parents::add);
    }

    @Override
    public void visitInnerClass(String name, @Nullable String outer, String simpleName, int access) {
        if (outer != null && (access & Opcodes.ACC_STATIC) == 0) {
            isInner |= name.equals(self);
            if (outer.equals(self)) {
                innerClasses.put(name, simpleName);
            }
        }
    }

    @Override
    public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
        if (!annotation.equals(FILE_MARK)) {
            return null;
        }
        return new AnnotationVisitor(api) {
            @Override
            public void visit(String attribute, Object value) {
                suiteFile = value.toString();
            }
        };
    }

    /** Called for local and anonymous classes, which JUnit never runs. */
    @Override
    public void visitOuterClass(String owner, String name, String descriptor) {
        runnable = false;
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, String signature, String[] exceptions) {
        if ((access & Opcodes.ACC_BRIDGE) == 0) {
            methods.add(name + descriptor);
        }
        return new MethodVisitor(api) {
            @Override
            public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
                if (MARKS.contains(annotation)) {
                    tests.add(name + descriptor);
                }
                return null;
            }
        };
    }
}
