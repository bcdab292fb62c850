//! Telling what a run of Chinese characters is.

use crate::matching::affixes::{contains_any, strip_start};

pub const ADVERBS: &str = "现在|現在|目前|如今|已经|已經|其实|一直都|一直|真的|真|非常|特别|特別|比较|比較|十分|超级|超|很|挺|也|还|還|都|就|\
    个人|本人|确实|实在|极其|可能|好像|大概|也许|似乎|刚刚|刚";
const POINTERS: &str = "这|這|那|它|他|她|你|您";
const TASKS: &str = "代码|函数|报错|错误|问题|文件|脚本|答案|方案|建议|想法";

/// Whether it can be understood without the sentences before.
pub fn stands_alone(thing: &str) -> bool {
    !thing.is_empty()
        && strip_start(thing, POINTERS).is_none()
        && !contains_any(thing, "这个|那个|这样|这种|这些|你")
        && !contains_any(thing, TASKS)
}

/// Whether it can be a name of at `most` so many Chinese characters.
pub fn is_name(name: &str, most: usize) -> bool {
    let short = name.chars().count() <= if name.is_ascii() { 30 } else { most };
    short && stands_alone(name) && !contains_any(name, "的|了|不|一个|一家|一下|很|们|去|在|和")
}
