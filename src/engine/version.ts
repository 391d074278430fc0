export const VERSION: string = "0.5.0";
