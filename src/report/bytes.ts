/** As in `4.2 MB`. */
export function byteWords(bytes: number): string {
  const units = ["B", "kB", "MB", "GB", "TB"];
  const power = units.findIndex((_, at) => bytes < 999.5 * 1000 ** at || at === units.length - 1);
  const amount = bytes / 1000 ** power;
  return `${amount.toFixed(power > 0 && amount < 9.95 ? 1 : 0)} ${units[power]}`;
}
