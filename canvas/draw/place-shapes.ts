import type { TLParentId, TLShapeId } from 'tldraw'
import { idsOf } from '../../protocol/lists.ts'
import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import { contains, grown, overlaps, union } from '../../shapes/geometry.ts'
import { withSpaceBeside } from '../layout/placing/make-room.ts'
import { type PlacedGroup, componentsOf, flatten, GAP, type Node } from '../layout/graph.ts'
import { arranges } from '../outline/arranged.ts'
import { type Entry, isContainer } from '../outline/entry.ts'
import { gapFor, isAcross, SIDE_OF, spotBeside } from './beside.ts'
import { layoutFor, nodeOf, applyLayout } from './layout-nodes.ts'
import { type BoardEdge, flowAround } from './edges.ts'
import { spotApart, spotNear } from './find-spot.ts'
import { enclose, frameOf } from './frames.ts'
import type { Job } from './job.ts'
import type { ShapePlan } from './plan-shapes.ts'

/** Up to this many new shapes that join a diagram are fitted in one by one. More are laid out as a block beside it. */
const ONE_BY_ONE = 4

/** Gives a place to every floating shape, and grows frames round what they now hold. */
export async function placeShapes(job: Job, plans: ShapePlan[], edges: BoardEdge[]): Promise<void> {
  const present = plans.filter(({ id }) => job.canvas.outline.get(id))
  await new Placement(job, present, edges).run()
}

class Placement {
  private readonly byId: Map<TLShapeId, ShapePlan>
  private readonly byParent: Map<TLParentId, ShapePlan[]>
  private readonly edgesAt: Map<string, BoardEdge[]>
  /** Shapes whose `place` has not been applied yet. */
  private readonly waiting: Set<ShapePlan>
  /** New containers whose position follows from their contents. */
  private readonly wrappers = new Set<TLShapeId>()

  constructor(
    private readonly job: Job,
    private readonly plans: ShapePlan[],
    private readonly edges: BoardEdge[],
  ) {
    this.byId = new Map(plans.map((plan) => [plan.id, plan]))
    this.byParent = Map.groupBy(plans, ({ id }) => job.canvas.entry(id).parent)
    this.waiting = new Set(plans.filter(({ beside }) => beside))
    const ends = edges.flatMap((edge) => [...new Set([edge.from, edge.to])].map((end) => ({ end, edge })))
    this.edgesAt = new Map(
      [...Map.groupBy(ends, ({ end }) => end)].map(([end, all]) => [end, all.map(({ edge }) => edge)]),
    )
  }

  async run(): Promise<void> {
    const { job, plans } = this
    const { canvas, floating } = job
    for (const plan of plans) if (this.isOutsideNewFrame(plan)) floating.add(plan.id)
    for (const { id, beside } of plans) {
      if (floating.has(id) && !beside) continue
      for (const container of canvas.outline.ancestorsOf(canvas.entry(id))) {
        if (
          !floating.has(container.id) ||
          !this.byId.has(container.id) ||
          this.byId.get(container.id)!.beside
        )
          break
        if (beside && canvas.outline.isWithin(canvas.entry(beside), container.id)) break
        this.wrappers.add(container.id)
      }
    }
    const changed = plans.filter((plan) => !floating.has(plan.id) && !plan.beside && this.hasChanged(plan))
    enclose(job, idsOf(changed))
    enclose(
      job,
      plans.flatMap((plan) => this.leftOutside(plan)),
    )

    for (let left = Infinity; floating.size + this.waiting.size < left;) {
      left = floating.size + this.waiting.size
      for (const plan of this.waiting) if (this.canPlace(plan)) await this.placeBeside(plan)
      const roots = plans
        .filter((plan) => this.isLaidOut(plan.id) && this.isParentPlaced(plan.id))
        .map(({ id }) => canvas.entry(id))
      // Siblings connected to placed shapes go first. Those connected only to unplaced ones wait for a later
      // round.
      const groups = [...Map.groupBy(roots, ({ parent }) => parent).values()]
      const tied = groups.filter(
        (siblings) => this.tiesOf(siblings.map((entry) => this.nodeOf(entry))).length > 0,
      )
      const isAlone = (siblings: Entry[]): boolean => siblings.every(({ id }) => !this.edgesAt.has(id))
      const next = tied.length > 0 ? tied : groups.filter((siblings, i) => i === 0 || isAlone(siblings))
      for (const siblings of next) await this.layOutSiblings(siblings)
    }
    const [stuck] = this.waiting
    if (stuck) {
      const detail = `${quote(stuck.input.place!.of)} has no place yet, for it depends on ${quote(stuck.input.id)}. Leave one "place" out.`
      throw new Problem('bad_input', detail, `${stuck.field}.place.of`)
    }
    this.applyLoneCoordinates()
  }

  /** Whether a shape was given a new frame but lies outside it, or was taken out of one that it still lies on. */
  private isOutsideNewFrame({ id, existing }: ShapePlan): boolean {
    const entry = this.job.canvas.entry(id)
    if (!existing || existing.parent === entry.parent || this.job.pinned.has(id)) return false
    const frame = frameOf(this.job, entry)
    const left = this.job.canvas.outline.get(existing.parent)
    const isOnOldFrame =
      left?.type === 'frame' && !this.job.canvas.outline.isWithin(entry, left.id) && overlaps(left, entry)
    const isWrappedThere = !!frame && !!left && this.job.canvas.outline.isWithin(frame, left.id)
    if (
      isOnOldFrame &&
      (!frame ||
        this.job.canvas.outline.isWithin(left, frame.id) ||
        (!this.job.isPlaced(frame) && !isWrappedThere))
    )
      return this.job.canvas.outline.get(entry.parent)?.type !== 'group'
    return !!frame && this.job.isPlaced(frame) && !contains(frame, entry)
  }

  private hasChanged({ id, existing }: ShapePlan): boolean {
    const now = this.job.canvas.entry(id)
    return !existing || (['parent', 'x', 'y', 'w', 'h'] as const).some((key) => existing[key] !== now[key])
  }

  /** The shapes that stick out of a frame now that the call has given it a size or a position. */
  private leftOutside(plan: ShapePlan): TLShapeId[] {
    const { job } = this
    if (
      plan.type !== 'frame' ||
      arranges(job.canvas.outline, plan.id) ||
      !this.hasChanged(plan) ||
      !job.isPlaced(job.canvas.entry(plan.id))
    )
      return []
    const frame = job.canvas.entry(plan.id)
    return job.canvas.outline
      .childrenOf(plan.id)
      .filter((child) => !child.arrow && job.isPlaced(child) && !contains(grown(frame, 0.5), child))
      .map(({ id }) => id)
  }

  private isLaidOut(id: TLShapeId): boolean {
    return this.job.floating.has(id) && !this.byId.get(id)?.beside && !this.wrappers.has(id)
  }

  /** Whether the shape's container has been placed. */
  private isParentPlaced(id: TLShapeId): boolean {
    return !this.job.floating.has(this.job.canvas.entry(id).parent as TLShapeId)
  }

  private canPlace({ id, beside }: ShapePlan): boolean {
    const { canvas, floating } = this.job
    const isSettled = (other: TLShapeId): boolean =>
      !floating.has(other) && !this.waiting.has(this.byId.get(other)!)
    return (
      isSettled(beside!) &&
      (this.isParentPlaced(id) || this.wrappers.has(canvas.entry(id).parent as TLShapeId))
    )
  }

  private nodeOf(entry: Entry): Node {
    return nodeOf(this.job, entry, (container) =>
      (this.byParent.get(container.id) ?? [])
        .filter(({ id }) => this.job.isNew(container.id) && this.isLaidOut(id))
        .map(({ id }) => this.job.canvas.entry(id)),
    )
  }

  /** The arrows between these nodes and shapes that are already placed. */
  private tiesOf(nodes: Node[]): BoardEdge[] {
    const { floating } = this.job
    const touching = flatten(nodes).flatMap(({ id }) => this.edgesAt.get(id) ?? [])
    return touching.filter(({ from, to }) => floating.has(from) !== floating.has(to))
  }

  private async layOutSiblings(siblings: Entry[]): Promise<void> {
    const { job } = this
    const components = componentsOf(
      siblings.map((entry) => this.nodeOf(entry)),
      this.edges,
    )
    const isEmptyFrame =
      job.canvas.outline.get(siblings[0]!.parent) &&
      !job.canvas.outline.childrenOf(siblings[0]!.parent).some((child) => job.isPlaced(child))
    const apart: Node[] = []
    for (const component of components) {
      if (isEmptyFrame || this.tiesOf(component).length === 0) apart.push(...component)
      else if (flatten(component).length > ONE_BY_ONE) await this.settle(component)
      else {
        for (let left = component; left.length > 0;) {
          const next = left.toSorted((a, b) => this.tiesOf([b]).length - this.tiesOf([a]).length)[0]!
          await this.settle([next])
          left = left.filter((node) => node !== next)
        }
      }
    }
    if (apart.length > 0) await this.settle(apart, false)
  }

  private async settle(nodes: Node[], isTied = true): Promise<void> {
    const { job } = this
    const member = job.canvas.entry(nodes[0]!.id as TLShapeId)
    const ties = this.tiesOf(nodes)
    const anchors = ties.map(({ from, to }) => job.canvas.entry(job.floating.has(from) ? to : from))
    const flow =
      ties.length > 0
        ? (job.direction ?? flowAround(job, member.page, grown(union(anchors), 600)))
        : undefined
    const block = this.withSpaceForWaiting(await layoutFor(job, nodes, this.edges, flow), nodes)
    const spot =
      isTied && ties.length > 0
        ? spotNear(job, member, block, ties, flow ?? 'right')
        : spotApart(job, member, block)
    applyLayout(job, block, spot)
    enclose(job, idsOf(nodes) as TLShapeId[])
  }

  /** Reserves space in a layout for the shapes whose `place` refers to one of its nodes. */
  private withSpaceForWaiting(block: PlacedGroup, nodes: Node[]): PlacedGroup {
    const { canvas } = this.job
    return [...this.waiting].reduce((roomy, plan) => {
      const [entry, anchor] = [canvas.entry(plan.id), canvas.entry(plan.beside!)]
      if (!block.rects.has(anchor.id) || entry.parent !== anchor.parent) return roomy
      const { side } = plan.input.place!
      const gap = gapFor(plan, this.edgesAt.get(plan.id))
      const room = isAcross(side) ? { w: gap + GAP, h: GAP } : { w: GAP, h: gap + GAP }
      const space = { w: entry.w + room.w, h: entry.h + room.h }
      return withSpaceBeside(roomy, { nodes, edges: this.edges }, anchor.id, SIDE_OF[side], space)
    }, block)
  }

  private async placeBeside(plan: ShapePlan): Promise<void> {
    const { job } = this
    const entry = job.canvas.entry(plan.id)
    if (plan.beside === plan.id || job.canvas.outline.isWithin(job.canvas.entry(plan.beside!), plan.id))
      return
    const node = isContainer(entry) && job.isNew(plan.id) ? this.nodeOf(entry) : nodeOf(job, entry, () => [])
    const block = await layoutFor(job, [node], this.edges)
    applyLayout(job, block, spotBeside(job, plan, block, gapFor(plan, this.edgesAt.get(plan.id))))
    this.waiting.delete(plan)
    enclose(job, [plan.id])
  }

  /** Applies a lone x or y after the layout. Groups are positioned here too, as they have no bounds before it. */
  private applyLoneCoordinates(): void {
    const { canvas } = this.job
    const lone = this.plans.filter(({ input, existing, type }) =>
      type === 'group'
        ? (input.x ?? input.y) !== undefined
        : !existing && (input.x === undefined) !== (input.y === undefined),
    )
    canvas.moveTo(
      lone.map(({ id, input }) => [
        id,
        { x: input.x ?? canvas.entry(id).x, y: input.y ?? canvas.entry(id).y },
      ]),
    )
    enclose(this.job, idsOf(lone))
  }
}
