import type { A } from "./a";
import fs = require("fs");
export interface Options { retries?: number; run(a: string): void }
type Id = string | number;
export enum Level { Low = 1 }
@Injectable()
export abstract class Service<T> implements Options {
  constructor(private readonly db: Db, limit: number = 10) {}
  @Get(":id")
  public async find(id?: Id): Promise<T> { return id ? a : b; }
  private hide(): void {}
  abstract run(a: string): void;
}
export namespace Util { export function trim(s: string): string { return s; } }
export declare function parse(s: string): Id;
export const make = <T,>(a: T): T => a;
export default function () {}
