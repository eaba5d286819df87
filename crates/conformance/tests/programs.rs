include!(concat!(env!("OUT_DIR"), "/programs.rs"));
