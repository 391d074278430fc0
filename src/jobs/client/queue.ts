type Link<Item> = { item: Item; next: Link<Item> | null };

/** First in, first out. `shift` on a long array moves all of its items. */
export class Queue<Item> {
  #first: Link<Item> | null = null;
  #last: Link<Item> | null = null;

  get isEmpty(): boolean {
    return this.#first === null;
  }

  push(item: Item): void {
    const link = { item, next: null };
    if (this.#last === null) this.#first = link;
    else this.#last.next = link;
    this.#last = link;
  }

  shift(): Item | undefined {
    const link = this.#first;
    this.#first = link?.next ?? null;
    if (this.#first === null) this.#last = null;
    return link?.item;
  }
}
