package dev.serac.it.minors

import java.net.URLClassLoader
import java.nio.file.Path

import scala.collection.mutable
import scala.util.Using

import org.apache.xbean.asm9._
import org.apache.xbean.asm9.Opcodes._

/**
 * Finds what the JVM would find only when a line first runs: a class or member that is not there,
 * and an abstract method without a body. It reads class files, and loads none.
 */
final class Linker(jars: Seq[Path]) extends AutoCloseable {
  private case class Outline(flags: Int, parents: Seq[String], members: Map[String, Int])

  private val files =
    new URLClassLoader(jars.map(_.toUri.toURL).toArray, ClassLoader.getPlatformClassLoader)
  private val outlines = mutable.Map.empty[String, Option[Outline]]
  private val lineages = mutable.Map.empty[String, Seq[(String, Outline)]]

  /** What the class with this internal name lacks, leaving out the methods that are exempt. */
  def missing(name: String, isExempt: String => Boolean = _ => false): Set[String] = {
    val references = new References(isExempt)
    read(name).get.accept(references, ClassReader.SKIP_DEBUG)
    references.missing.toSet ++ missingBodies(name)
  }

  override def close(): Unit = files.close()

  private def has(flags: Int, wanted: Int) = (flags & wanted) != 0

  private def missingBodies(name: String): Seq[String] =
    if (has(outline(name).get.flags, ACC_ABSTRACT)) Nil
    else
      for {
        (ancestor, declared) <- lineage(name)
        (method, flags) <- declared.members
        if has(flags, ACC_ABSTRACT) && flagsOf(name, method).forall(has(_, ACC_ABSTRACT))
      } yield s"a body for $ancestor.$method"

  private def flagsOf(owner: String, member: String): Seq[Int] =
    lineage(owner).flatMap { case (name, outline) =>
      outline.members.get(member).filter(_ => name == owner || !member.startsWith("<"))
    }

  /** The class and those of its supertypes that exist. */
  private def lineage(name: String): Seq[(String, Outline)] = lineages.getOrElse(
    name, {
      val all = outline(name).toSeq.flatMap(own => (name -> own) +: own.parents.flatMap(lineage))
      lineages(name) = all.distinctBy(_._1)
      lineages(name)
    }
  )

  private def outline(name: String): Option[Outline] =
    outlines.getOrElseUpdate(name, read(name).map(outlineOf))

  private def outlineOf(file: ClassReader): Outline = {
    val members = Map.newBuilder[String, Int]
    val collector = new ClassVisitor(ASM9) {
      override def visitField(flags: Int, name: String, kind: String, g: String, v: Any) = {
        members += s"$name:$kind" -> flags
        null
      }
      override def visitMethod(
          flags: Int,
          name: String,
          kind: String,
          g: String,
          e: Array[String]
      ) = {
        members += s"$name$kind" -> flags
        null
      }
    }
    file.accept(collector, ClassReader.SKIP_CODE)
    Outline(file.getAccess, Option(file.getSuperName).toSeq ++ file.getInterfaces, members.result())
  }

  private def read(name: String): Option[ClassReader] =
    Option(files.getResourceAsStream(s"$name.class")).map(Using.resource(_)(new ClassReader(_)))

  private class References(isExempt: String => Boolean) extends ClassVisitor(ASM9) {
    val missing = mutable.Set.empty[String]

    override def visit(v: Int, f: Int, n: String, g: String, parent: String, all: Array[String]) = {
      needClass(parent, asInterface = false)
      all.foreach(needClass(_, asInterface = true))
    }

    override def visitField(flags: Int, name: String, kind: String, g: String, value: Any) = {
      need(Type.getType(kind))
      null
    }

    override def visitMethod(
        flags: Int,
        name: String,
        kind: String,
        g: String,
        e: Array[String]
    ) = {
      // Even an exempt method's signature must resolve, or reflection on its class would fail.
      need(Type.getType(kind))
      if (isExempt(name)) null else code
    }

    private def need(kind: Type): Unit = kind.getSort match {
      case Type.METHOD => (kind.getReturnType +: kind.getArgumentTypes).foreach(need)
      case Type.ARRAY => need(kind.getElementType)
      case Type.OBJECT if outline(kind.getInternalName).isEmpty => missing += kind.getInternalName
      case _ =>
    }

    private def needClass(name: String, asInterface: Boolean): Unit = {
      need(Type.getObjectType(name))
      if (outline(name).exists(found => has(found.flags, ACC_INTERFACE) != asInterface)) {
        missing += s"$name as ${if (asInterface) "an interface" else "a class"}"
      }
    }

    private def needMember(owner: String, member: String, isStatic: Boolean): Unit = {
      def fits(flags: Int) = has(flags, ACC_STATIC) == isStatic &&
        (has(flags, ACC_PUBLIC | ACC_PROTECTED) || owner.startsWith("dev/serac/"))
      need(Type.getObjectType(owner))
      // The methods of handles take any arguments, and those of arrays are in no file.
      val isDeclared = outline(owner).nonEmpty && !owner.startsWith("java/lang/invoke/")
      if (isDeclared && !flagsOf(owner, member).exists(fits)) missing += s"$owner.$member"
    }

    private val code = new MethodVisitor(ASM9) {
      override def visitTypeInsn(opcode: Int, name: String) = need(Type.getObjectType(name))

      override def visitTryCatchBlock(from: Label, to: Label, handler: Label, name: String) =
        if (name != null) need(Type.getObjectType(name))

      override def visitFieldInsn(opcode: Int, owner: String, name: String, kind: String) =
        needMember(owner, s"$name:$kind", opcode == GETSTATIC || opcode == PUTSTATIC)

      override def visitMethodInsn(
          op: Int,
          owner: String,
          name: String,
          kind: String,
          i: Boolean
      ) = {
        needClass(owner, asInterface = i)
        needMember(owner, name + kind, op == INVOKESTATIC)
      }

      override def visitInvokeDynamicInsn(name: String, kind: String, h: Handle, all: Object*) =
        (Type.getType(kind) +: all).foreach(visitLdcInsn)

      override def visitLdcInsn(constant: Any): Unit = constant match {
        case kind: Type => need(kind)
        case call: Handle if call.getTag > H_PUTSTATIC =>
          val opcode = if (call.getTag == H_INVOKESTATIC) INVOKESTATIC else INVOKEVIRTUAL
          visitMethodInsn(opcode, call.getOwner, call.getName, call.getDesc, call.isInterface)
        case _ =>
      }
    }
  }
}
