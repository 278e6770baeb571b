//! The colours of each dye. None is led by the blue or the orange that tell the sides apart.

use crate::engine::figure::Dye;
use crate::miniature::sculpt::Palette;

/// Whether a dye's models are grown from shell and sinew, and not made.
pub fn is_grown(dye: Dye) -> bool {
    matches!(dye, Dye::Cinder | Dye::Thornseed)
}

/// Whether a dye's machines are smooth and swept back, and not riveted.
pub fn is_sleek(dye: Dye) -> bool {
    matches!(dye, Dye::Corporate | Dye::Meridian | Dye::Puppet)
}

pub fn palette(dye: Dye) -> Palette {
    #[rustfmt::skip]
    let [armour, cloth, trim, leather, metal, skin, glow, ground] = match dye {
        //                 armour    cloth     trim      leather   metal     skin      glow      ground
        Dye::Canvas =>    [0x8A9096, 0xB8AC8A, 0xB8913E, 0x60402A, 0x858C96, 0xCE9670, 0xFFD870, 0x6A5C48],
        Dye::Char =>      [0x4C4A52, 0x5C4440, 0xA87840, 0x3A2C28, 0x7C8088, 0xB8805C, 0xFF7A38, 0x55504C],
        Dye::Moss =>      [0x566248, 0x68803E, 0xA89050, 0x58402A, 0x7E868A, 0xC8906C, 0xD8F070, 0x5A5238],
        Dye::Wine =>      [0x6C6674, 0x8E2C44, 0xC49C48, 0x48302C, 0x8A8C98, 0xD09C7C, 0xFFC890, 0x645850],
        Dye::Tidewater => [0x2E7468, 0xB8AA84, 0xB8862E, 0x6A3C24, 0x76828A, 0xCE9068, 0xF8C858, 0x7C6648],
        Dye::Cinder =>    [0x5E525C, 0x8C241A, 0xB83C20, 0x38282A, 0x5C5058, 0xA82C18, 0xFF5014, 0x403A38],
        Dye::Highwire =>  [0xC8BC9E, 0xA81E3C, 0xD8AC40, 0x40243A, 0x969CAA, 0xDAA482, 0xFFF0B0, 0x565C6C],
        Dye::Mire =>      [0x6C6838, 0x567C3A, 0x9C8444, 0x54381F, 0x6C7468, 0xB89468, 0x80E850, 0x443C26],
        Dye::Terran =>    [0x52622F, 0x94865A, 0x8C7A44, 0x4C3622, 0x5C6268, 0xCE9670, 0xFFE8A0, 0x5E4A30],
        Dye::Corporate => [0xC0C4C8, 0x3E4454, 0x98A0AC, 0x24262E, 0x6C7480, 0xB88460, 0xD81C58, 0x585E68],
        Dye::Raider =>    [0x96181E, 0x4A3454, 0xA87834, 0x34221E, 0x8C8890, 0x848094, 0x70FFB0, 0xA07850],
        Dye::Puppet =>    [0x5A3880, 0x6C6478, 0xB0A070, 0x2C2634, 0x70747E, 0xC8C2B8, 0xB8FF40, 0x3A3440],
        Dye::Foundry =>   [0x8A3A26, 0x54585E, 0xD4B430, 0x38302C, 0x70747A, 0xC8906C, 0xFFD060, 0x58524C],
        Dye::Meridian =>  [0xC8C8C0, 0x2C6C60, 0xCCA848, 0x2C3040, 0x8C96A4, 0xD0A080, 0x68FFD0, 0x74845C],
        Dye::Farhaven =>  [0x8C4634, 0xB8A078, 0xB89448, 0x5C3A22, 0x7A8084, 0xC88C64, 0xFFDC80, 0xA08458],
        Dye::Thornseed => [0x5E4430, 0x4E8A30, 0xC43C7C, 0x3C2C22, 0x7C6C48, 0x7CA438, 0xC0E030, 0x3C4428],
    };
    Palette {
        armour,
        cloth,
        trim,
        leather,
        metal,
        skin,
        glow,
        ground,
    }
}
